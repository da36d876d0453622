import logo from '../../packaging/icon.svg';

export const Logo = ({ size }: { size: number }) => <img src={logo} alt="" width={size} height={size} />;
